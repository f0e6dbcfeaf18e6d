"""The methods that propose scored links. They exchange only tables with each other."""
