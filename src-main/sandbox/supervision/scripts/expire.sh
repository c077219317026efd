# Docker runs this when the sandbox's lifetime is over, as the supervisor's own user and group.
echo expire >/proc/1/fd/0
