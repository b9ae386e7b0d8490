DROP VIEW IF EXISTS present_datasets, features CASCADE;

CREATE VIEW present_datasets AS SELECT * FROM datasets WHERE removed_at IS NULL;

-- The files of features that there are, with the digest of the dataset that each was made from.
CREATE VIEW features AS
SELECT r.id AS result, j.inputs ->> 'dataset.json' AS dataset,
       r.outputs ->> 'features.safetensors' AS file
FROM results r JOIN jobs j ON j.id = r.job WHERE r.outputs ? 'features.safetensors';
