/** The linear algebra that training needs. */
package org.specklet.trainer.math;
