# For a compressor or ccache. Its input may be a stream, so it cannot be run twice.
case $1 in --version | -V | --help) emulate "$@" ;; esac
natively "$@"
