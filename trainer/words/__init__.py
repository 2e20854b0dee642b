"""Training and measuring the word model, and the study from the Syllabify post."""
