# For a compressor, ccache or one of the judge's file tools. Its input may be a stream, so it cannot be run twice.
case $1 in --version | -V | --help) emulate "$@" ;; esac
natively "$@"
