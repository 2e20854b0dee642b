---@type vim.lsp.Config
return {
  cmd = { 'syllabify-lsp' },
  filetypes = { 'haiku', 'markdown', 'org', 'text' },
  root_markers = { 'syllabify.toml', '.syllabify.toml', '.git' },
}
