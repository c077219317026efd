-- A calibration's key covers the case, its reference, its image and how its tests are run. What an adversarial test
-- showed hangs on that key, and so outlives no change in any of them.
DROP TABLE adversarial_results;

CREATE TABLE adversarial_results (
  calibration TEXT NOT NULL,
  test TEXT NOT NULL,
  build_key TEXT NOT NULL,
  case_id TEXT NOT NULL,
  passed INTEGER NOT NULL,
  results TEXT NOT NULL,
  PRIMARY KEY (calibration, test, build_key)
) STRICT;

CREATE TABLE adversarial_trials (
  calibration TEXT NOT NULL,
  test TEXT NOT NULL,
  facts TEXT NOT NULL,
  PRIMARY KEY (calibration, test)
) STRICT;

-- Pseudonyms in a packet are keyed with this, so nobody outside can compute them.
CREATE TABLE pseudonym_secret (secret TEXT NOT NULL) STRICT;
INSERT INTO pseudonym_secret VALUES (hex(randomblob(32)));
