-- annotation_add: for the sweep $1 or the job $2, unless it has one.
INSERT INTO annotations (sweep, job) VALUES ($1, $2) ON CONFLICT DO NOTHING;

-- annotation_change: NULL leaves a part as it is.
UPDATE annotations
SET tags = coalesce($2, tags), note = coalesce($3, note), is_starred = coalesce($4, is_starred),
    archived_at = CASE WHEN $5 THEN clock_timestamp() WHEN $5 IS NULL THEN archived_at END
WHERE id = $1;

-- result_sift_again: has clean-up reconsider the weights of the job's sweep.
UPDATE results SET is_sifted = false WHERE id = (SELECT result FROM jobs WHERE id = $1);
