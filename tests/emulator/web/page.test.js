// All tests of the page, in one process so that they share a browser.

import "./saving.js";
import "./playing.js";
import "./touching.js";
import "./loading.js";
