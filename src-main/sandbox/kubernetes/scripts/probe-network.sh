# One end of the network probe. With no argument it listens, and prints "up". With an address it calls that pod, and
# prints "open" or "shut". Perl is among Debian's essential packages.
# shellcheck disable=SC2016 # Perl expands these.
if [ $# -eq 0 ]; then
  exec perl -MIO::Socket::INET -e '$| = 1; $s = IO::Socket::INET->new(LocalPort => 8000, Listen => 8) or die; print "up"; sleep'
else
  exec perl -MIO::Socket::INET -e 'print IO::Socket::INET->new(PeerAddr => $ARGV[0], PeerPort => 8000, Timeout => 3) ? "open" : "shut"' "$1"
fi
