// All the tests, in one browser. `hosts.js` says which browser and which page they get.

import "./playing.js";
import "./pointing.js";
import "./layers.js";
import "./writing.js";
import "./solver.js";
import "./drafts.js";
import "./choosing.js";
import "./waiting.js";
