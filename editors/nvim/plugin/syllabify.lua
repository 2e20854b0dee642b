local group = vim.api.nvim_create_augroup('syllabify', {})

local filetypes = {
  haiku = 'haiku', poem = 'text', text = 'text', txt = 'text', org = 'org', qmd = 'quarto',
  md = 'markdown', markdown = 'markdown', mdown = 'markdown', mkd = 'markdown', mdx = 'markdown',
  cho = 'chordpro', chopro = 'chordpro', chordpro = 'chordpro', chord = 'chordpro', crd = 'chordpro',
  lrc = 'lyrics',
}

local function by_extension(_, _, extension)
  return filetypes[extension:lower()]
end

-- The lowest priority leaves a file to Neovim or another plugin, if either knows it.
vim.filetype.add({ pattern = { ['.*%.(%a+)'] = { by_extension, { priority = -math.huge } } } })

local function set_highlight()
  vim.api.nvim_set_hl(0, '@lsp.type.stressed', { bold = true, default = true })
end

set_highlight()
vim.api.nvim_create_autocmd('ColorScheme', { group = group, callback = set_highlight })

vim.api.nvim_create_autocmd('FileType', {
  group = group,
  desc = 'Say so if the server is missing, which Neovim only logs',
  callback = function(event)
    local config = vim.lsp.config.syllabify
    local wanted = vim.bo[event.buf].buftype == '' and vim.list_contains(config.filetypes, event.match)
    if wanted and type(config.cmd) == 'table' and vim.fn.executable(config.cmd[1]) == 0 then
      local message = 'Cannot find %s: run `pipx install .` in a clone of Syllabify'
      vim.schedule(function()
        vim.notify_once(message:format(config.cmd[1]), vim.log.levels.WARN)
      end)
    end
  end,
})

--- Neovim gives a client its settings once. This passes on later calls of vim.lsp.config().
---@param client vim.lsp.Client
local function follow_settings(client)
  local sent = vim.lsp.config.syllabify.settings
  vim.api.nvim_create_autocmd('SafeState', {
    group = vim.api.nvim_create_augroup('syllabify.' .. client.id, {}),
    callback = function()
      local settings = vim.lsp.config.syllabify.settings
      if client:is_stopped() then
        return true
      elseif not vim.deep_equal(settings, sent) then
        sent = settings
        client.settings = settings or {}
        client:notify('workspace/didChangeConfiguration', { settings = settings or vim.NIL })
      end
    end,
  })
end

-- As `on_attach` in the config, this would displace the user's own for all servers.
vim.api.nvim_create_autocmd('LspAttach', {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'syllabify' then
      vim.lsp.inlay_hint.enable(true, { bufnr = event.buf })
      follow_settings(client)
    end
  end,
})
