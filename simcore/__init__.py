"""Games and their machinery: chance, the compiled kernel, batches on threads and stored runs."""
