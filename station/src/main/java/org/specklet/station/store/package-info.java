/** The collector's SQLite database: results, what is missing from them, and their counts over time. */
package org.specklet.station.store;
