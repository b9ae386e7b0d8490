-- It will not come back once it has gone, as in a Slurm allocation.
ALTER TABLE workers ADD is_temporary boolean NOT NULL DEFAULT false;
