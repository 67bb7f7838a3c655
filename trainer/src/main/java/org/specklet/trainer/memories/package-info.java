/** Stores patterns and operators as weights on the modes of a medium. */
package org.specklet.trainer.memories;
