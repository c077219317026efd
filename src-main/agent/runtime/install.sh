# Installs an agent's pinned packages while its image is built.
# Only wheels are taken, so no code of the entry or of its packages runs. Status 86 blames the pins. It is given only if
# the installation fails both before and after a control request that works.
#
# Every line but the comments goes into the image's tag, the blank line below too. So the folder and the status are
# written out here, and must match PACKAGES_FOLDER and PINS_AT_FAULT.

install() {
  python3 -m pip install --no-input --disable-pip-version-check --no-cache-dir --only-binary=:all: --retries 2 \
    --quiet --target /opt/agent-packages --upgrade -r /install/pins.txt "$@"
}
mkdir -p /opt/agent-packages
set --
[ -s /install/index ] && set -- --index-url "$(cat /install/index)"
[ -d /install/wheels ] && set -- --no-index --find-links /install/wheels
install "$@" && exit 0
if [ -d /install/wheels ]; then python3 -m pip --version >/dev/null
else python3 -m pip download --quiet --no-cache-dir --no-deps --retries 2 --dest /tmp "$@" pip; fi || exit 1
install "$@" || exit 86
