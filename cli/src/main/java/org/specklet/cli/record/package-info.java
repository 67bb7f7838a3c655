/** Records labelled specimens on a bench. */
package org.specklet.cli.record;
