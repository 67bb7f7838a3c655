/** The options with which the station's commands name their broker. */
package org.specklet.station.broker;
