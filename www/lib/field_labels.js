// The server marks the names of fields and routes in its messages, as in "Leave out ⟦kernel_type⟧."
// Users of the page know those by their labels, so the labels are shown instead.

import { strings } from './strings.js';

const MARKED_NAME = /⟦([^⟧]*)⟧/g;

/** The value of `Accept-Language` that asks for marked names, in the page's language. */
export const markedLanguage = () => `${strings().locale}-x-marked`;

/** The labels that several views share, by their names in the API. */
function sharedLabels() {
  const { kernel, options, terms, benchmark, controls, shell } = strings();
  return new Map(Object.entries({
    'chip': kernel.chip,
    'op': kernel.op,
    'dtype': kernel.dtype,
    'method': kernel.method,
    'shape': kernel.shape,
    'shape2': kernel.shape2,
    'scheme': kernel.scheme,
    'cache': kernel.cache,
    'copy': options.copy,
    'kernel_type': options.kernelType,
    'saturate': options.saturate,
    'source': options.source,
    'names': options.names,
    'block_dim': 'BLOCK_DIM',
    'tile_length': terms.tileLength,
    'buffers': terms.buffers,
    'block_dims': benchmark.blockDims,
    'repeats': benchmark.repeats,
    'seed': benchmark.seed,
    'label': benchmark.label,
    'tiling': controls.tiling,
    'encoding': controls.encoding,
    'replace=1': controls.replace,
    'GET /chips': shell.views.chips,
    'POST /chips': controls.addChip,
    'POST /plans': shell.views.planner,
    'POST /runs': benchmark.start,
    'GET /runs': shell.views.runs,
    'POST /runs/import': controls.importRuns,
  }));
}

/** @param {string} name Of a control in the view that is open. */
function labelInView(name) {
  const control = document.querySelector(`.field > [name="${CSS.escape(name)}"]`);
  return control?.previousElementSibling?.textContent;
}

/**
 * A name that has no label, such as a flag of the server, is shown as it is.
 * @param {string} message
 */
export function withLabels(message) {
  return message.replace(MARKED_NAME, (_, name) => {
    const label = sharedLabels().get(name) ?? labelInView(name);
    return label ? strings().common.quoted(label) : name;
  });
}
