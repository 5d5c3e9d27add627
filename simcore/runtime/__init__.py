"""What any game needs to be played in bulk: chance, threads, chunks and folders."""
