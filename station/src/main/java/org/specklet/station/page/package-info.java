/** The read-only page that shows a fleet. */
package org.specklet.station.page;
