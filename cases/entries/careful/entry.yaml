# Finds the cause, and offers nothing when it cannot.
name: Careful
