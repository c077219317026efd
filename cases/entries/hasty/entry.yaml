# Sends its first idea without trying it.
name: Hasty
