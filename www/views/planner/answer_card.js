// The view's one answer: what is wrong with the plan on show, or else which BLOCK_DIM to use.

/** @import { Child } from '../../lib/dom.js' */
/** @import { Sweep } from '../../lib/types.js' */
/** @import { FullPlan } from './plan/types.js' */
/** @import { Subject } from './request.js' */

import { button, el, fill } from '../../lib/dom.js';
import { integer, percent } from '../../lib/format.js';
import { strings, translations } from '../../lib/strings.js';
import { link, navigate } from '../../lib/url_state.js';
import { reading } from './sweep_reading.js';

const text = translations({
  /** @type {(blockDim: string, lost: string, all: string) => string} */
  lost: (blockDim, lost, all) => `At BLOCK_DIM ${blockDim}, ${lost} of ${all} outputs are never written.`,
  /** @type {(blockDim: string, fault: string) => string} */
  faulty: (blockDim, fault) => `At BLOCK_DIM ${blockDim}, this plan is faulty. ${fault}`,
  /** @type {(blockDim: string, share: string) => string} */
  sound: (blockDim, share) => `Your numbers tile this shape correctly. At BLOCK_DIM ${blockDim}, core utilization is ${share}.`,
  scanNext: 'Other sizes may still break. Scan sizes finds them.',
  where: 'Show where',
  invitation: 'Have you written an Ascend C operator? Tilescope runs its code on a simulated NPU and finds its faults.',
  check: 'Check your operator',
}, {
  lost: (blockDim, lost, all) => `BLOCK_DIM 取 ${blockDim} 时，${all} 个输出中有 ${lost} 个从未写入。`,
  faulty: (blockDim, fault) => `BLOCK_DIM 取 ${blockDim} 时，切分方案有误。${fault}`,
  sound: (blockDim, share) => `你的参数能正确切分此形状。BLOCK_DIM 取 ${blockDim} 时，核利用率为 ${share}。`,
  scanNext: '其他尺寸仍可能出错，可用“扫描尺寸”查找。',
  where: '查看位置',
  invitation: '已经写好了 Ascend C 算子？Tilescope 可以在模拟的 NPU 上运行它的代码，并找出错误。',
  check: '检查你的算子',
});

/** The way to the Operator view. */
export function invitation() {
  return el('aside', { class: 'invitation' }, el('p', {}, text().invitation),
    button(text().check, () => navigate(link({ view: 'operator' })), { class: 'primary' }));
}

/** @param {() => void} showFaults */
export function answerCard(showFaults) {
  const headline = el('p', { class: 'reading', role: 'status' }, strings().common.loading);
  const reason = el('p', { class: 'reason hint' });
  const element = el('section', { class: 'card answer' }, headline, reason);

  /**
   * @param {'bad' | 'good' | 'none'} news
   * @param {string} sentence
   * @param {Child[]} details
   */
  function say(news, sentence, ...details) {
    element.dataset.news = news;
    fill(headline, sentence);
    fill(reason, ...details);
  }

  return {
    element,
    /**
     * @param {Subject} subject
     * @param {Sweep} sweep
     * @param {FullPlan} plan
     * @param {string} blockDim
     */
    show({ pinned, fields }, sweep, plan, blockDim) {
      const [fault] = plan.findings.filter(({ severity }) => severity === 'error');
      if (fault) {
        const loses = plan.unwritten !== 0;
        const best = pinned === undefined && sweep.recommended_block_dim;
        say('bad',
          loses
            ? text().lost(blockDim, integer(plan.unwritten), integer(plan.elements))
            : text().faulty(blockDim, fault.message),
          loses && `${fault.message} `, fault.fix, ' ',
          best ? `${strings().sweep.soundAt(best)} ` : null,
          button(text().where, showFaults, { 'class': 'inline', 'data-key': 'where' }));
      } else if (fields.tiling) {
        say('good', text().sound(blockDim, percent(plan.core_utilization)), text().scanNext);
      } else {
        say('good', reading(sweep), sweep.reason);
      }
    },
    /** @param {string} why There is no answer. */
    withhold: (why) => say('none', why),
  };
}
