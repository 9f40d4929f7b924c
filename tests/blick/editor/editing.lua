-- Edits pets.cxg and words.cxg as a user would, and writes what Neovim showed to seen.json.
local seen = {}

local function wait(what, found)
  assert(vim.wait(60000, found, 10), "Neovim never showed " .. what)
end

local function type_keys(keys)
  vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(keys, true, false, true), "mtx", false)
end

local function is_marked()
  return #vim.diagnostic.get(0) > 0
end

local function edit()
  vim.cmd("edit pets.cxg")
  wait("the mistake", is_marked)
  local mark = vim.diagnostic.get(0)[1]
  seen.mistake = { vim.fn.getline(mark.lnum + 1):sub(mark.col + 1, mark.end_col), mark.message }

  type_keys("/dog barks<CR>K")
  wait("a hover", function()
    return #vim.api.nvim_list_wins() > 1
  end)
  seen.hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.api.nvim_list_wins()[2]), 0, -1, false)

  type_keys("/: BARKS<CR>wgd")
  wait("the imported file", function()
    return vim.fn.expand("%:t") == "words.cxg"
  end)
  seen.definition = vim.fn.getline(".")

  type_keys("Goconcept Wolf<Esc>") -- and it is not saved
  vim.cmd("buffer pets.cxg")
  wait("the mistake gone", function()
    return not is_marked()
  end)

  type_keys("G$")
  vim.lsp.buf.rename("Lupus")
  wait("the new name", function()
    return vim.fn.getline("$"):find("Lupus") ~= nil
  end)
  vim.cmd("wall")
end

local ok, failure = pcall(edit)
seen.failure = not ok and failure or nil
vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
vim.cmd("qall!")
