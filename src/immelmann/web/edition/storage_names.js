// Several sites may share an origin, and so its storage and its locks. Each names its own after its path.

export const SITE_PATH = new URL("..", import.meta.url).pathname;

export const STORAGE_NAME = `immelmann-${encodeURIComponent(SITE_PATH)}`;

export const REFUSED =
  "This browser will not let Immelmann store your games, so it cannot start. If this is a private window, " +
  "open the page in an ordinary one. Otherwise, allow cookies and site data for this site in the browser's settings.";
