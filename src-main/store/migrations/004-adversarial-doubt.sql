-- Null for a plain pass or failure. `AdversarialResult.doubt` explains the values.
ALTER TABLE adversarial_results ADD COLUMN doubt TEXT;

-- The index of the folder has taken its place.
DROP TABLE file_stamps;
