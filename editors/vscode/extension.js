// Starts `blick lsp` for .cxg files. Everything else, the colours too, comes from the server.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = (context) => {
  const [command, ...args] = vscode.workspace.getConfiguration("blick").get("command");
  const fileEvents = vscode.workspace.createFileSystemWatcher("**/*.cxg");
  context.subscriptions.push(fileEvents);
  // Not the older versions that a comparison shows: they have the same path as the file itself.
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "cxg" }));
  client = new LanguageClient("blick", "blick", { command, args }, { documentSelector, synchronize: { fileEvents } });
  return client.start();
};

exports.deactivate = () => client?.stop();
