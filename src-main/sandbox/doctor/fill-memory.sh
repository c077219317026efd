# Holds $1 bytes in a variable. It stops there, so that a limit that does not work harms nothing.
text=x
while [ ${#text} -lt "$1" ]; do text=$text$text; done
