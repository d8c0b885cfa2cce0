import js from '@eslint/js';
import stylistic from '@stylistic/eslint-plugin';
import globals from 'globals';

const markupIsText = 'Users\' text must stay text: build nodes with el() from www/lib/dom.js.';

export default [
  { ignores: ['build*/'] },
  js.configs.recommended,
  stylistic.configs.customize({ semi: true, braceStyle: '1tbs', arrowParens: true, jsx: false }),
  {
    rules: {
      'curly': 'error',
      'eqeqeq': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      '@stylistic/quotes': ['error', 'single', { avoidEscape: true }],
      '@stylistic/max-len': ['error', {
        code: 100, ignoreStrings: true, ignoreTemplateLiterals: true, ignoreRegExpLiterals: true,
      }],
    },
  },
  {
    files: ['www/**'],
    languageOptions: { globals: globals.browser },
    rules: {
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML']
          .map((property) => ({ property, message: markupIsText })),
      ],
    },
  },
  { files: ['tests/**'], languageOptions: { globals: globals.node } },
  // Functions passed to page.evaluate() run in the browser.
  { files: ['tests/browser/**'], languageOptions: { globals: globals.browser } },
];
