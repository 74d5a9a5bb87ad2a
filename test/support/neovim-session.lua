-- Types a wrong key, takes its fix, follows a checkout, renames a field and saves. Prints what Neovim saw, as JSON.
local seen = {}

local function until_(what, condition)
  assert(vim.wait(60000, condition, 10), "Never happened: " .. what)
end

local function move_to(word)
  vim.api.nvim_win_set_cursor(0, { 1, 0 })
  assert(vim.fn.search("\\V" .. word) > 0, word)
end

vim.cmd.edit("apps/nursery/page/_index.tsx")
until_("attaching", function() return #vim.lsp.get_clients({ bufnr = 0, name = "akan" }) > 0 end)
vim.cmd([[%s/{l("plant.shopTitle")}/화분 🌱 {l("plant.shopTitel")}/]])
until_("the finding", function() return #vim.diagnostic.get(0) > 0 end)
local finding = vim.diagnostic.get(0)[1]
seen.code = finding.code
seen.marked = vim.api.nvim_buf_get_text(0, finding.lnum, finding.col, finding.end_lnum, finding.end_col, {})[1]

move_to("shopTitel")
vim.lsp.buf.code_action({ apply = true })
until_("the fix", function() return #vim.diagnostic.get(0) == 0 end)

local dictionary = "apps/nursery/lib/plant/plant.dictionary.ts"
local lines = vim.fn.readfile(dictionary)
vim.fn.writefile(vim.tbl_filter(function(line) return not line:find("shopTitle") end, lines), dictionary)
until_("the finding from the disk", function() return #vim.diagnostic.get(0) > 0 end)
vim.fn.writefile(lines, dictionary)
until_("its end", function() return #vim.diagnostic.get(0) == 0 end)
vim.cmd.write()

vim.cmd.edit("apps/nursery/lib/plant/Plant.Template.tsx")
until_("attaching", function() return #vim.lsp.get_clients({ bufnr = 0, name = "akan" }) > 0 end)
move_to("PriceOnPlant")
vim.lsp.buf.rename("cost")
until_("the rename", function() return vim.fn.search("setCostOnPlant", "nw") > 0 end)
vim.cmd("silent wall")
io.stdout:write(vim.json.encode(seen))
