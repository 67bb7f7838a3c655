/** The small interfaces between a driver and a board, real or simulated. */
package org.specklet.core.bus;
