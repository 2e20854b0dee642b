- id: syllabify
  name: syllabify check
  description: Check poems against their forms.
  entry: syllabify check --force-exclude --allow-empty
  language: python
  types: [text]
  require_serial: true
