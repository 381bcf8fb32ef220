"""What Gömmeli Batak shows beyond İhaleli Batak."""
