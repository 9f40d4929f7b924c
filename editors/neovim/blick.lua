-- Starts `blick lsp` for .cxg files. Copy this file to ~/.config/nvim/plugin/. It needs Neovim 0.7 or later.
-- If blick is not on your PATH, set `vim.g.blick = "/path/to/.venv/bin/blick"` in your init.lua.

local client

local function attach(buffer)
  if not (client and vim.lsp.get_client_by_id(client)) then
    local start = vim.lsp.start or vim.lsp.start_client -- Neovim 0.7 has only the second
    local git = vim.fn.finddir(".git", vim.fn.expand("%:p:h") .. ";")
    client = start({
      name = "blick",
      cmd = { vim.g.blick or "blick", "lsp" },
      -- A rename follows the name into every grammar below this folder that imports it.
      root_dir = git ~= "" and vim.fn.fnamemodify(git, ":p:h:h") or nil,
    })
  end
  if client then
    vim.lsp.buf_attach_client(buffer, client)
  end
end

vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, { pattern = "*.cxg", command = "setlocal filetype=cxg" })

vim.api.nvim_create_autocmd("FileType", {
  pattern = "cxg",
  callback = function(event)
    vim.opt_local.commentstring = "# %s"
    vim.opt_local.iskeyword:append("-")
    vim.opt_local.omnifunc = "v:lua.vim.lsp.omnifunc"
    local keys = { K = "hover", gd = "definition", grr = "references", grn = "rename", gO = "document_symbol" }
    for key, request in pairs(keys) do
      vim.keymap.set("n", key, vim.lsp.buf[request], { buffer = event.buf })
    end
    attach(event.buf)
  end,
})
