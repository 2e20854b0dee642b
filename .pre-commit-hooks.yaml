- id: syllabify
  name: syllabify check
  description: Check poems against their forms.
  entry: syllabify check --force-exclude --allow-empty
  language: python
  require_serial: true
