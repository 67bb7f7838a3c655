/** Commands that set up or touch a bench: its config, its calibration, its frames and its laser. */
package org.specklet.cli.bench;
