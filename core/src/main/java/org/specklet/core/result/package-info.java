/** The result of one cycle, as it is printed and published. */
package org.specklet.core.result;
