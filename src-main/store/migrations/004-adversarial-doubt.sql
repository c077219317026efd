-- Null for a plain pass or failure. `AdversarialResult.doubt` explains the values.
ALTER TABLE adversarial_results ADD COLUMN doubt TEXT;
