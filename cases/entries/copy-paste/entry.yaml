# Its diffs travel through a chat window and a text editor.
name: Copy and Paste
