--- Neovim's own handler leaves the old hints up if the screen is drawn before the new ones come.
---@type lsp.Handler
local function refresh_hints(_, _, context)
  for bufnr in pairs(vim.lsp.get_client_by_id(context.client_id).attached_buffers) do
    if vim.lsp.inlay_hint.is_enabled({ bufnr = bufnr }) then
      vim.lsp.inlay_hint.enable(false, { bufnr = bufnr })
      vim.lsp.inlay_hint.enable(true, { bufnr = bufnr })
    end
  end
  return vim.NIL
end

---@type vim.lsp.Config
return {
  cmd = { 'syllabify-lsp' },
  filetypes = {
    'chordpro', 'haiku', 'lyrics', 'markdown', 'markdown.mdx', 'mdx', 'org', 'quarto', 'text',
  },
  root_markers = { 'syllabify.toml', '.syllabify.toml', '.git' },
  handlers = { ['workspace/inlayHint/refresh'] = refresh_hints },
}
