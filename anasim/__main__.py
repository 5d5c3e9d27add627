"""`python -m anasim`."""

from anasim._start import main

main()
