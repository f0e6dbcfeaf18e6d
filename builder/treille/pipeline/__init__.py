"""The build: which stages run, in what order, and what is kept between builds."""
