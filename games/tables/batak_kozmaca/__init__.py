"""What Koz Maça shows beyond İhaleli Batak."""
