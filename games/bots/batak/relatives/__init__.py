"""What the bots of Eşli Batak, Gömmeli and Koz Maça share. See docs/bots-batak-family.md."""
