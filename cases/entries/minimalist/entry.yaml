# Makes the smallest change that gets past the failure in the log.
name: Minimalist
