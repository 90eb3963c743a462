// The words by which one of two labels is known to be the event. Letter case and accents do not count.

/** In each entry, any label before the slash is the event against any label after it. An _ stands for a space. */
export const OPPOSITES = [
  '1/0 -1',
  // Access and Visual Basic store true as -1.
  '-1/0',
  '2/1',
  'positive pos positiv positif positivo positief + 阳性 陽性 양성/negative neg negativ négatif negativo negatief - 阴性 陰性 음성',
  'present presence/absent absence',
  'case cases patient patients fall cas caso 病例/control controls ctrl kontrolle témoin controle controllo 对照',
  'bad poor schlecht mauvais malo mau ruim cattivo slecht 坏 差/good gut bon bueno bom buono goed 好',
  'default defaulted charged_off delinquent 违约 逾期/paid repaid fully_paid current 正常',
  'churn churned attrited exited left cancelled canceled lost 流失/stay stayed retained existing active loyal 留存',
  'fraud fraudulent 欺诈/legit legitimate genuine valid normal 正常',
  'spam/ham email legit legitimate',
  'malignant m maligne maligno bösartig 恶性 悪性/benign b bénin benigno gutartig 良性',
  'sick ill disease diseased cancer tumor tumour affected krank malade enfermo doente 患病/healthy normal control well gesund sain sano saudável 健康',
  'abnormal anomaly anomalous defect defective faulty 异常 異常/normal ok 正常',
  'dead died death deceased tot verstorben décédé muerto fallecido 死亡/alive living survived lebend vivant vivo 存活 生存',
  'event/censored',
  'success successful succeeded pass passed 成功/failure fail failed 失败 失敗',
  'win won w/loss lose lost l',
  'approved accepted admitted granted hired/rejected denied declined refused',
];

/** A label with one of these words is the lack of what the other label names. The t is that of didn't. */
export const NEGATING_WORDS =
  'no not non never without none t nicht kein keine ohne pas sans sin não sem senza niet geen zonder ej inte ikke ei ' +
  'nie ne nem nu değil tidak bukan không не нет без δεν μη';

/** So is the other label with one of these joined to its start or its end. */
export const NEGATING_STARTS =
  'no not non un in im il ir dis des a nicht on o u ne nie не 未 不 非 无 無 没 沒 没有 沒有 미 비 불 무';
export const NEGATING_ENDS = 'なし 無し 無 しない せず 없음 안함';

/** These say no more than the rest of their label, as 已流失 beside 未流失. */
export const AFFIRMING = /^[已有]|(あり|有り|有|済み?|する|した|있음|함)$/;
