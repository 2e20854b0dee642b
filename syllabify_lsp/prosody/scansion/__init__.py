"""The beats, metre and stress of a poem as it is read aloud."""
