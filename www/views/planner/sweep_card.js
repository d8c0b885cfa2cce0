// The charts per BLOCK_DIM, with their tables and their formula.

/** @import { Content, Settings } from '../../charts/block_dim_chart.js' */
/** @import { Key } from '../../charts/picture.js' */
/** @import { Child } from '../../lib/dom.js' */
/** @import { Chip, Sweep } from '../../lib/types.js' */
/** @import { Overlay } from './overlay.js' */
/** @import { Request, Subject } from './request.js' */
/** @import { ShownRun } from './runs_card.js' */

import { blockDimChart, FAULTY_LOOK, swatch } from '../../charts/block_dim_chart.js';
import { stackedPicture } from '../../charts/picture.js';
import { el, fill } from '../../lib/dom.js';
import { duration, percent } from '../../lib/format.js';
import { card, empty, failure, kindTag, loading } from '../../lib/parts.js';
import { csvButton, curlButton, pngButton } from '../../lib/share.js';
import { strings } from '../../lib/strings.js';
import { fold } from './fold.js';
import { overlayPicker } from './overlay.js';
import { estimateNotes, marks, reading } from './sweep_reading.js';
import { gather, hostTimeSeries, npuTimeSeries, utilizationSeries } from './sweep_series.js';
import { csvRows, sweepTables } from './sweep_tables.js';

/** @param {Request} fields */
function caption(fields) {
  return Object.values(fields).filter(Boolean)
    .map((value) => (typeof value === 'object' ? JSON.stringify(value) : value)).join(' · ');
}

function formula() {
  const text = strings().sweep;
  return fold('formula-fold', text.formula, el('div', { class: 'formula' },
    el('code', {}, `core_utilization = W / (${text.allCores} × M)`),
    el('code', {}, `balance = W / (${text.workingCores} × M)`),
    el('p', {}, text.formulaTerms)));
}

/**
 * One of the stacked charts, under its heading and over its legend.
 * @param {AbortSignal} lifetime
 * @param {string} name
 * @param {string} title
 * @param {Settings} settings
 */
function panel(lifetime, name, title, settings) {
  const chart = blockDimChart(lifetime, name, settings);
  const header = el('header');
  const legend = el('ul', { class: 'legend' });
  const element = el('div', { class: `panel ${name}-panel` }, header, chart.element, legend);
  const faultKey = { label: strings().sweep.faulty, look: FAULTY_LOOK };
  /** @type {Key[]} */
  let keys = [];

  return {
    element,
    choose: chart.choose,
    /**
     * @param {Content} content
     * @param {Child[]} notes They stand beside the title.
     */
    draw(content, ...notes) {
      const faulty = content.series.some(({ points }) => points.some((point) => point.faulty));
      keys = [...content.series, ...faulty ? [faultKey] : []];
      element.hidden = content.series.length === 0;
      fill(header, el('h3', {}, title), ...notes);
      fill(legend, ...keys.map(({ label, look }) => el('li', {}, swatch(look), label)));
      chart.draw({ ...content, description: `${title}. ${content.description}` });
    },
    picture: () => ({
      heading: [...header.children].map(({ textContent }) => textContent).join(' · '),
      canvas: chart.canvas,
      keys,
    }),
  };
}

/**
 * @param {AbortSignal} lifetime
 * @param {Chip[]} chips
 * @param {object} view
 * @param {(blockDim: number) => void} view.onChoose
 * @param {(keys: string[]) => void} view.onOverlay
 * @param {() => Request} view.request
 */
export function sweepCard(lifetime, chips, { onChoose, onOverlay, request }) {
  const { sweep: text, terms, kinds } = strings();
  /** @type {Sweep | null} */
  let sweep = null;
  /** @type {Overlay[]} */
  let overlays = [];
  /** @type {ShownRun[]} */
  let runs = [];
  let isPinned = false;

  const utilization = panel(lifetime, 'utilization', terms.utilization,
    { formatY: percent, maxY: 1, onChoose });
  const npuTime = panel(lifetime, 'npu-time', text.npuTime,
    { formatY: (us) => duration(us / 1000), logarithmic: true, onChoose });
  const hostTime = panel(lifetime, 'host-time', text.hostTime, { formatY: duration });
  const panels = [utilization, npuTime, hostTime];
  const picker = overlayPicker(chips, onOverlay);
  const note = el('span', { class: 'hint' }, text.choose);
  const tables = el('div', { class: 'tables' });
  const saving = el('div', { class: 'saving' },
    pngButton('tilescope-sweep.png', picture),
    csvButton('tilescope-sweep.csv', () => (sweep ? csvRows(gather(sweep, overlays, runs)) : [])),
    curlButton(() => ({ method: 'POST', path: 'sweeps', body: request() })));
  const content = el('div', { class: 'content', inert: true },
    ...panels.map((each) => each.element), picker.element,
    el('footer', {}, fold('table-fold', text.table, tables), formula(), saving));
  const cover = el('div', { class: 'cover' }, loading());
  const element = card('sweep', [text.title, note],
    el('div', { class: 'covered' }, content, cover));

  function picture() {
    return stackedPicture(caption(request()),
      panels.filter((each) => !each.element.hidden).map((each) => each.picture()));
  }

  function draw() {
    if (!sweep) {
      return;
    }
    const data = gather(sweep, overlays, runs);
    const labelled = marks(sweep);
    const shared = {
      last: data.last,
      marks: labelled.map((mark) => ({ ...mark, label: '' })),
      description: isPinned ? text.pinned : `${reading(sweep)} ${text.choose}`,
    };
    utilization.draw({ ...shared, series: utilizationSeries(data), marks: labelled });
    npuTime.draw({ ...shared, series: npuTimeSeries(data) }, ...estimateNotes(sweep));
    hostTime.draw({ ...shared, series: hostTimeSeries(data), description: kinds.host },
      kindTag('host'), el('span', { class: 'hint' }, text.hostTimeNote));
    fill(tables, ...sweepTables(data));
  }

  /** @param {HTMLElement | null} notice Covers the chart, which keeps its place on the page. */
  function settle(notice) {
    element.setAttribute('aria-busy', 'false');
    content.inert = notice !== null;
    fill(cover, notice);
  }

  return {
    element,
    /** @param {number} blockDim */
    choose: (blockDim) => [utilization, npuTime].forEach((each) => each.choose(blockDim)),
    wait: () => element.setAttribute('aria-busy', 'true'),
    /**
     * @param {Sweep} reply
     * @param {Overlay[]} others
     * @param {Subject} subject
     */
    show(reply, others, { pinned, fields }) {
      if (reply.points.length === 0) {
        settle(empty(text.emptyTensor));
        return;
      }
      isPinned = pinned !== undefined;
      // One point is no choice, so it is not called recommended.
      const best = isPinned ? null : reply.recommended_block_dim;
      sweep = { ...reply, own: Boolean(fields.tiling), recommended_block_dim: best };
      overlays = others;
      picker.show(sweep, overlays);
      fill(note, isPinned ? text.pinned : text.choose);
      draw();
      settle(null);
    },
    /** @param {ShownRun[]} shown */
    showRuns(shown) {
      runs = shown;
      draw();
    },
    /**
     * @param {unknown} error Or the advice to give, if a form shows the error at its field.
     * @param {() => void} retry
     */
    fail(error, retry) {
      settle(typeof error === 'string' ? empty(error) : failure(error, retry));
    },
  };
}
