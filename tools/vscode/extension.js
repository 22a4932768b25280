// Starts `attrlint lsp`. The program and its options are machine settings, which no workspace can change.
const os = require('os');
const path = require('path');
const vscode = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');

let client;

function start() {
  const settings = vscode.workspace.getConfiguration('attrlint');
  const args = ['lsp'];
  if (settings.get('buildFolder')) {
    const root = vscode.workspace.workspaceFolders?.[0].uri.fsPath ?? os.homedir();
    args.push('-p', path.resolve(root, settings.get('buildFolder')));
  }
  args.push(...settings.get('arguments'));
  client = new LanguageClient(
    'attrlint',
    // From the workspace, a relative path or PATH entry could name one of its files.
    { command: settings.get('path'), args, options: { cwd: os.homedir() } },
    { documentSelector: ['c', 'cpp'].map((language) => ({ scheme: 'file', language })) },
  );
  return client.start();
}

function stop() {
  return client?.isRunning() ? client.stop() : undefined;
}

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration('attrlint')) {
        await stop();
        await start();
      }
    }),
  );
  return start();
};

exports.deactivate = stop;
