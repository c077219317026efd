-- What each freeze or amendment in the journal pinned, by its hash.
CREATE TABLE pins (
  hash TEXT PRIMARY KEY,
  pins TEXT NOT NULL
) STRICT;
