// What a column's name says that it holds. Each pattern is tested on `wordsOf` the name, which has no accents.

const anyOf = (...lists: string[]) => `(${lists.join(' ').replaceAll(' ', '|').replaceAll('_', ' ?')})`;
const either = (...patterns: string[]) => new RegExp(patterns.join('|'));

/** What a record may be of. */
const OWNER = anyOf(
  'accession account acct admission app applicant application badge booking candidate card case chart claim client',
  'contract cust customer device emp employee encounter enrollment enrolment file hospital invoice item loan',
  'medical_record member membership nhs obs order participant passenger passport patient person phone policy product',
  'rec record ref reference reg registration respondent roll row sample serial session sl social_security specimen sr',
  'staff student study subj subject ticket tracking transaction txn user visit',
);
/** In languages that put the word for number first. In English, that makes a count: n_staff, num_obs. */
const OWNER_AFTER = anyOf(
  'client patient commande compte contrat dossier etudiant facture ordre serie',
  'cliente conta conto contrato contratto cuenta documento expediente factura historia historia_clinica ordine',
  'paciente paziente pedido poliza pratica registro klienta pacjenta клиента пациента договора заказа карты',
);
const NUMBER = anyOf('no nr nbr num number key code index');
const NUMBER_BEFORE = anyOf('n no nr nro num numero numer cislo cod code codigo codice номер код');

export const ID_NAME = either(
  `(^| )${anyOf('id uuid guid identifier identifiant identificador identificativo идентификатор')}( \\d+)?$`,
  `^${OWNER}id$`,
  '^(row ?names?|unnamed \\d+)$',
  '(编号|編號|序号|序號|学号|學號|番号)$',
);

/** These might also name a measurement, so they count only for text and whole numbers. */
export const WEAK_ID_NAME = either(
  '^id ',
  `^${anyOf('index idx no nr nro numero n_o key row obs serial s_no level_0 ref reference lp stt номер no_п_п п_п')}$`,
  `^${OWNER} ?(code )?${NUMBER}$`,
  `^${NUMBER_BEFORE} ?((de|del|di|do|da|du|d) )?${OWNER_AFTER}$`,
  `^${OWNER_AFTER} ?${NUMBER}$`,
  // Numbers that a hospital, a school or a state gives to a person.
  `(^| )${anyOf('mrn ssn nhs npi urn upn seqn subjid usubjid pid uid ipp nir nhc dni nif nie curp rut cpf cnpj bsn')}( ${NUMBER})?$`,
  `^${anyOf('matricule matricula matricola folio expediente prontuario cedula codice_fiscale pesel aadhaar cpr снилс инн')}$`,
  // In these languages a count has another word.
  '(nummer|nummern| nr|[a-z]{2}(en|ts|gs|ll|el|nt|to|fd)nr|[a-z]{3}numero|numarasi|azonosito|号|號|号码|號碼|번호|사번|학번)$',
);

/** What map programs, forms, SQL and dask call a row number. They count only where the values look like one too. */
export const ROW_NUMBER_NAME = new RegExp(`^${anyOf('objectid fid oid rn s_n null_dask_index')}$`);

/** These may name a class or an amount, so they count only where the values look issued too. */
export const NUMBERED_NAME = either(
  `(^| )${anyOf('no nr nbr num number key code ref reference')}$`,
  `^${anyOf('numero numer cislo codigo codice номер код')} `,
  `^${anyOf(
    'accession account acct applicant badge case chart client customer dossier employee encounter kennung matrikel',
    'member participant patient record respondent serial specimen student subject',
    'barcode csn ean ein iban imei isbn mobile phone pin sku telephone tin upc vin',
  )}$`,
);

export const PERSON_NAME = either(
  `(^| )${anyOf('sur_names? last_names? family_names? first_names? given_names? fore_names? middle_names? maiden_name full_name')}( |$)`,
  `(^| )${anyOf('[lf]_name name_last name_first nachname familienname zuname vorname nom_de_famille prenom apellidos?')}( |$)`,
  `(^| )${anyOf('cognome sobrenome apelido achternaam voornaam e[ft]+ernavn efternamn fornamn fornavn sukunimi etunimi')}( |$)`,
  `(^| )${anyOf('nazwisko imie prijmeni priezvisko prezime vezeteknev soyad soyadi soyisim фамилия фио прізвище επώνυμο')}( |$)`,
  '^(姓|姓氏|名字|苗字|성씨)$|(姓名|氏名|성명)$',
);

/** A person's name, or as well a product's or a town's. */
export const ANY_NAME = new RegExp(`^(${OWNER} ?)?${anyOf('name nom nombre nome naam namn navn nimi имя 名前 이름')}$`);

export const COMMENT_NAME = either(
  `(^| )${anyOf('comments? remarks? notes? feedback suggestions? specify explain free_text verbatim')}( |$)`,
  `(^| )${anyOf('kommentare? bemerkung(en)? anmerkung(en)? commentaires? remarques? comentarios? commenti')}( |$)`,
  `(^| )${anyOf('observaciones observacoes opmerking(en)? uwagi комментарий примечание')}( |$)`,
  '备注|備註|備考|意见|意見|コメント|비고',
);

/** What people write where they have nothing to say. It is tested on `wordsOf` a cell, which are none for a dash. */
export const PLACEHOLDER = new RegExp(
  `^${anyOf('no none nothing nil n_a x 0 no_comments? not_applicable keine? nein nichts aucune? rien ras ninguno nada nenhum нет 无 無 なし 特になし 없음')}?$`,
);

export const DATE_NAME = /(^| )(date|dt|day|dob|[a-z]*datum|fecha|dato|tarihi?|дата)( |$)|日期|日付|날짜/;

/** One who is measured again and again. A bare name of this kind is as good as an id. */
const SUBJECT = anyOf(
  'subject subj patient participant respondent person individual customer client user student household family animal',
);
export const SUBJECT_NAME = either(
  `^${SUBJECT}( ?${NUMBER})?$`,
  '^(pid|uid|mrn|subjid|usubjid|sujet|paciente|proband)$',
  `^id ${OWNER}$`,
);

/** A place whose rows resemble each other. */
export const SITE_NAME = new RegExp(
  `^${anyOf('site clinic hospital centre center practice school village cluster')}( |$)`,
);

export const BIRTH_NAME = /birth|(^| )(dob|born)( |$)|geburt|naissance|nacimiento|出生/;

export const TRIALS_NAME = new RegExp(
  `(^| )${anyOf('n total trials? size attempts tested exposed count sent visits impressions')}( |$)`,
);
export const FAILURES_NAME = /control|fail|non|(^| )(no|not)( |$)|negative|alive|surviv|miss|loss/;
