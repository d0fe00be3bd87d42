// The shell's frame always loads page.html, where this script writes out the page that the shell has ready.
// It is not a module, because the page must be written while the file is being parsed.
{
  const frame = /** @type {{begin?: () => string} | null} */ (window.frameElement);
  if (frame?.begin) document.write(frame.begin());
  else location.replace(".");
}
