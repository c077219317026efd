-- Attempts never change; a selection says which one counts.
CREATE TABLE attempts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  track TEXT NOT NULL,
  team TEXT NOT NULL,
  case_id TEXT NOT NULL,
  purpose TEXT NOT NULL,
  case_version TEXT NOT NULL,
  entry_version TEXT NOT NULL,
  inputs TEXT NOT NULL,
  environment TEXT,
  finished_at TEXT NOT NULL,
  facts TEXT NOT NULL
) STRICT;
CREATE INDEX attempts_by_pair ON attempts (case_id, team);
CREATE INDEX attempts_by_purpose ON attempts (purpose);

CREATE TABLE selections (
  team TEXT NOT NULL,
  case_id TEXT NOT NULL,
  attempt INTEGER NOT NULL REFERENCES attempts (id),
  PRIMARY KEY (case_id, team)
) STRICT, WITHOUT ROWID;

CREATE TABLE calibrations (
  key TEXT PRIMARY KEY,
  facts TEXT NOT NULL
) STRICT;

-- The calibration that the standings use. A dry run's never gets here.
CREATE TABLE official_calibrations (
  case_version TEXT PRIMARY KEY,
  key TEXT NOT NULL REFERENCES calibrations (key)
) STRICT;

-- Builds, suites and agents' runs, by the hash of all that went into them.
CREATE TABLE cache (
  key TEXT PRIMARY KEY,
  facts TEXT NOT NULL
) STRICT;

CREATE TABLE adversarial_results (
  case_id TEXT NOT NULL,
  build_key TEXT NOT NULL,
  test TEXT NOT NULL,
  passed INTEGER NOT NULL,
  results TEXT NOT NULL,
  PRIMARY KEY (case_id, build_key, test)
) STRICT;

CREATE TABLE journal (
  position INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  entry TEXT NOT NULL
) STRICT;
CREATE TRIGGER journal_is_never_changed BEFORE UPDATE ON journal
BEGIN SELECT RAISE(ABORT, 'The journal is append-only.'); END;
CREATE TRIGGER journal_is_never_cut BEFORE DELETE ON journal
BEGIN SELECT RAISE(ABORT, 'The journal is append-only.'); END;

CREATE TABLE file_stamps (
  path TEXT PRIMARY KEY,
  stamp TEXT NOT NULL,
  blob TEXT NOT NULL
) STRICT, WITHOUT ROWID;
