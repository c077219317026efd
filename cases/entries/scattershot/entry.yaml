# Sends every candidate that it has. It enters the repair track only.
name: Scattershot
