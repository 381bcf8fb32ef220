"""What Eşli Batak shows beyond İhaleli Batak."""
