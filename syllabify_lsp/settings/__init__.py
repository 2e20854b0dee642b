"""What a project, an editor or a person asks of Syllabify."""
